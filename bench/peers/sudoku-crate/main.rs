// Reads a board a line. Prints 1 or 0 for each, as it has a solution or none, then the seconds of search.
use std::io::stdin;
use std::time::Instant;
use sudoku::Sudoku;

fn main() {
    let boards: Vec<Sudoku> = stdin()
        .lines()
        .map(|line| Sudoku::from_str_line(&line.expect("a line of text")).expect("a 9x9 board"))
        .collect();

    let start = Instant::now();
    let counts: Vec<usize> = boards.iter().map(|board| board.solutions_count_up_to(1)).collect();
    let seconds = start.elapsed().as_secs_f64();

    let lines: String = counts.iter().map(|count| format!("{count}\n")).collect();
    println!("{lines}{seconds}");
}
