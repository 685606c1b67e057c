//! Lights Out on a plain grid by chasing the lights, with every first row tried.

/// What pressing each cell so often adds to each, where a press reaches these places.
pub fn pressed(counts: &[i32], columns: usize, reach: &[[isize; 2]], wraps: bool) -> Vec<i32> {
    let [rows, columns] = [counts.len() / columns, columns].map(|side| side as isize);
    let mut board = vec![0; counts.len()];
    for (cell, count) in (0..).zip(counts) {
        for [down, right] in reach {
            let [row, column] = [cell / columns + down, cell % columns + right];
            if wraps || ((0..rows).contains(&row) && (0..columns).contains(&column)) {
                board[(row.rem_euclid(rows) * columns + column.rem_euclid(columns)) as usize] += count;
            }
        }
    }
    board
}

/// Every solution of a board whose lights have so many positions.
pub fn solutions(board: &[u16], columns: usize, positions: i32) -> Vec<Vec<i32>> {
    let chased = |first_row: i32| {
        let mut counts =
            Vec::from_iter((0..columns as u32).map(|column| first_row / positions.pow(column) % positions));
        // The row past the last must need no press.
        for (above, &light) in board.iter().enumerate() {
            let column = above % columns;
            let near = [
                Some(above),
                above.checked_sub(columns),
                (column > 0).then(|| above - 1),
                (column + 1 < columns).then_some(above + 1),
            ];
            let turned: i32 = near.into_iter().flatten().map(|cell| counts[cell]).sum();
            counts.push((-turned - i32::from(light)).rem_euclid(positions));
        }
        counts.split_off(board.len()).iter().all(|&count| count == 0).then_some(counts)
    };
    (0..positions.pow(columns as u32)).filter_map(chased).collect()
}
