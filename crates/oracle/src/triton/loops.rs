//! What the kernels of `kernels.py` compute, as plain loops over doubles.

use lanestep_bits::FloatFormat::{self, Half, Single};

/// The rows and columns of the matrix kernels' tiles.
const TILE: usize = 32;
/// Enough for a loop's first, middle and last turns, which Triton compiles apart.
const DEPTH: usize = 4 * TILE;
/// Not a whole block, so that the masks matter.
const WIDTH: usize = 208;
const ROWS: usize = 2;

pub struct Kernel {
    pub name: &'static str,
    /// Of its inputs and its output.
    pub format: FloatFormat,
    pub input_lengths: &'static [usize],
    /// Its one integer argument.
    pub size: usize,
    pub groups: u32,
    /// A result that cancels to less than this still has the error of terms of this size.
    pub least_scale: f64,
    pub run: fn(&[Vec<f64>]) -> Vec<f64>,
}

const ON_ROWS: Kernel = Kernel {
    name: "softmax",
    format: Single,
    input_lengths: &[ROWS * WIDTH],
    size: WIDTH,
    groups: ROWS as u32,
    least_scale: 0.0,
    run: |inputs| inputs[0].chunks(WIDTH).flat_map(softmax).collect(),
};
const ON_TILES: Kernel = Kernel {
    name: "gemm",
    format: Half,
    input_lengths: &[TILE * DEPTH; 2],
    size: DEPTH,
    groups: 1,
    least_scale: 0.1,
    run: |inputs| inputs[0].chunks(DEPTH).flat_map(|row| times_matrix(row, &inputs[1])).collect(),
};

pub static KERNELS: [Kernel; 4] = [
    ON_ROWS,
    Kernel {
        name: "layer_norm",
        input_lengths: &[ROWS * WIDTH, WIDTH, WIDTH],
        least_scale: 1.0,
        run: |inputs| inputs[0].chunks(WIDTH).flat_map(|row| layer_norm(row, &inputs[1], &inputs[2])).collect(),
        ..ON_ROWS
    },
    ON_TILES,
    Kernel {
        name: "attention",
        input_lengths: &[TILE * TILE, DEPTH * TILE, DEPTH * TILE],
        run: |inputs| inputs[0].chunks(TILE).flat_map(|query| attention(query, &inputs[1], &inputs[2])).collect(),
        ..ON_TILES
    },
];

fn softmax(row: &[f64]) -> Vec<f64> {
    let total: f64 = row.iter().map(|x| x.exp()).sum();
    row.iter().map(|x| x.exp() / total).collect()
}

fn layer_norm(row: &[f64], gain: &[f64], bias: &[f64]) -> Vec<f64> {
    let mean = row.iter().sum::<f64>() / WIDTH as f64;
    let variance = row.iter().map(|x| (x - mean).powi(2)).sum::<f64>() / WIDTH as f64;
    (0..WIDTH).map(|at| (row[at] - mean) / (variance + 1e-5).sqrt() * gain[at] + bias[at]).collect()
}

fn times_matrix(row: &[f64], matrix: &[f64]) -> Vec<f64> {
    (0..TILE).map(|column| (0..DEPTH).map(|k| row[k] * matrix[k * TILE + column]).sum()).collect()
}

fn attention(query: &[f64], keys: &[f64], values: &[f64]) -> Vec<f64> {
    let score = |key: &[f64]| query.iter().zip(key).map(|(q, k)| q * k).sum::<f64>() / 4.0;
    times_matrix(&softmax(&keys.chunks(TILE).map(score).collect::<Vec<_>>()), values)
}
