use matcher_figures::{Claim, Drawing, Exhibit, Plot, Report};

use crate::AWKWARD;
use crate::drawing::game;

#[test]
fn an_exhibit_tells_its_game_round_by_round() {
    let exhibits = vec![Exhibit { drawing: game(), remark: String::new(), players: ["Minimizer", "Maximizer"] }];
    let claim = Claim { graphs: 11_016_571, verdict: "erratum".into(), exhibits, ..Claim::default() };
    let page = Report { claims: vec![claim], ..Report::default() }.to_string();
    assert!(page.contains("Round 1: Minimizer opens at 5; Maximizer takes 4, 5, 6."));
    assert!(page.contains("The game ends after 2 rounds, with 2 vertices stranded."));
    assert!(page.contains("11,016,571 graphs") && page.contains("false as printed"));
    assert_eq!(page.matches(r#"class="step""#).count(), 3);
}

#[test]
fn all_text_stays_text() {
    let text = || format!("\">{}", AWKWARD[0]);
    let drawing = Drawing { labels: vec![AWKWARD[0].to_owned(); 8], caption: text(), ..game() };
    let claim = Claim {
        id: text(),
        statement: text(),
        range: text(),
        graphs: 1,
        verdict: text(),
        note: text(),
        columns: vec![text(), "verdict".into()],
        rows: vec![vec![text(), text()]],
        plots: vec![Plot::new(text(), text(), text())],
        exhibits: vec![Exhibit { drawing, remark: text(), players: [AWKWARD[0]; 2] }],
    };
    let page = Report { title: text(), introduction: text(), claims: vec![claim] }.to_string();
    assert_eq!(page.matches("<script").count(), 1);
    assert!(page.contains("&quot;&gt;&lt;/text&gt;&lt;script&gt;"));
}
