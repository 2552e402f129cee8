#!/usr/bin/env bash
# Compiles TikZ drawings, alone and inside a paper, and reads awkward vertex names back from the PDF.
set -euo pipefail
matcher=${MATCHER:-$PWD/target/release/matcher}
if ! command -v pdftotext >/dev/null || ! kpsewhich tikz.sty >/dev/null 2>&1; then
    apt-get update -qq
    apt-get install -y -qq --no-install-recommends texlive-latex-base texlive-pictures poppler-utils >/dev/null
fi
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

compile() {
    pdflatex -interaction=nonstopmode -halt-on-error -no-shell-escape "$1.tex" >/dev/null || { tail -n 30 "$1.log"; exit 1; }
    if grep -E 'Missing character|Overfull' "$1.log"; then exit 1; fi
    grep -qF '(1 page' "$1.log" || { echo "$1.pdf is not one page"; exit 1; }
}

cat >names.csv <<'END'
source,target
\stop,100%
100%,a_b^c
a_b^c,$x$&#1
$x$&#1,}{~
}{~,<a|b>
<a|b>,x--y
x--y,Erdős
Erdős,東
東,μ
μ,\stop
END
"$matcher" draw names.csv --game star --initiator max --output names.tex
compile names
pdftotext names.pdf
for name in '\stop' '100%' 'a_b^c' '$x$&#1' '}{~' '<a|b>' 'x--y' '[U+6771]' 'star/max = 3'; do
    grep -qF -- "$name" names.txt || { echo "names.pdf does not show $name"; exit 1; }
done

"$matcher" draw --family rook:3..5 --game stripe --format tikz >rooks.tex
cat >paper.tex <<'END'
\documentclass{article}\usepackage[margin=1cm]{geometry}\usepackage{tikz}
\begin{document}\noindent\input{rooks}\par The paper goes on.\end{document}
END
compile paper
pdftotext paper.pdf - | grep -F 'The paper goes on.' >/dev/null

"$matcher" draw --family petersen:5x2 --remove 3 --moves '0: 0 1 4' --output position.tex
compile position

# At its natural size this is far wider than TeX can measure.
"$matcher" draw --family path:1024 --output long.tex
compile long
echo "tikz: ok"
