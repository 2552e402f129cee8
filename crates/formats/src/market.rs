//! Matrix Market: a banner, the sizes, and then the entries, with their places or column by column.

use std::io::Read;

use crate::builder::{numbered, whole};
use crate::lines::Lines;
use crate::matrix::is_edge;
use crate::{ReadError, ReadOptions, Record};

pub(crate) fn read(lines: &mut Lines<impl Read>, options: ReadOptions) -> Result<Option<Record>, ReadError> {
    let (start, banner) = loop {
        match lines.next_text()? {
            None => return Ok(None),
            Some((_, "")) => {}
            Some((line, text)) => break (line, text.to_lowercase()),
        }
    };
    let (is_sparse, values, is_symmetric) = match banner.trim_start_matches('%').split_whitespace().collect::<Vec<_>>()
        [..]
    {
        ["matrixmarket", "matrix", layout @ ("coordinate" | "array"), field, symmetry @ ("symmetric" | "general")]
            if field != "complex" =>
        {
            (layout == "coordinate", usize::from(field != "pattern"), symmetry == "symmetric")
        }
        _ => return Err(ReadError::at(start, "expected `%%MatrixMarket matrix`, real and symmetric or general")),
    };
    let (line, text) = lines.next_content()?.ok_or_else(|| ReadError::at(start, "the sizes are missing"))?;
    let sizes = text.split_whitespace().map(whole).collect::<Result<Vec<_>, _>>();
    let sized = sizes.and_then(|sizes| match (&sizes[..], is_sparse) {
        ([rows, columns, ..], _) if rows != columns => {
            Err(format!("the matrix is not square: it is {rows} by {columns}"))
        }
        (&[order, _, entries], true) => Ok((numbered(order, 1)?, Some(entries))),
        (&[order, _], false) => Ok((numbered(order, 1)?, None)),
        _ => Err("expected the numbers of rows and columns, and with coordinates that of entries".into()),
    });
    let (mut builder, entries) = sized.map_err(|cause| ReadError::at(line, cause))?;
    let order = builder.order();
    let mut places = (0..order).flat_map(|v| (if is_symmetric { v } else { 0 }..order).map(move |u| (u, v)));
    let (promised, mut listed) = (entries.unwrap_or_else(|| places.clone().count()), 0);
    while let Some((line, text)) = lines.next_content()? {
        let mut add = || {
            let ((u, v), value) = match (&text.split_whitespace().collect::<Vec<_>>()[..], is_sparse) {
                ([u, v, value @ ..], true) if value.len() == values => {
                    ((builder.at(whole(u)?, 1)?, builder.at(whole(v)?, 1)?), value.first().map_or("1", |value| value))
                }
                (&[value], false) => (places.next().ok_or("there are too many entries")?, value),
                _ => return Err("this entry is not as the banner says".to_owned()),
            };
            if is_edge(value)? { builder.join(u, v) } else { Ok(()) }
        };
        add().map_err(|cause| ReadError::at(line, cause))?;
        listed += 1;
    }
    if listed != promised {
        return Err(ReadError::at(line, format!("the sizes promise {promised} entries, and {listed} follow")));
    } else if !is_symmetric {
        builder.check_symmetric("matrix", options, |_| start)?;
    }
    Ok(Some(builder.finish(start)))
}
