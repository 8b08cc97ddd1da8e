//! Damage that leaves a file readable, so that its wild values get past the parser and into the game.

use bstr::ByteSlice;
use fastrand::Rng;

use crate::HEADER;

const INTEGERS: [i32; 16] =
    [0, 1, 2, 3, -1, -2, 127, 255, 256, 2047, 8192, 32767, 65535, 1 << 24, i32::MAX, i32::MIN];
const FLOATS: [f32; 12] = [
    f32::NAN,
    f32::INFINITY,
    f32::NEG_INFINITY,
    f32::MAX,
    f32::MIN,
    1e20,
    -1e20,
    3e9,
    -3e9,
    1e6,
    1e-20,
    -1.0,
];
const NUMBERS: [&str; 22] = [
    "0",
    "1",
    "2",
    "3",
    "-1",
    "0.5",
    "255",
    "256",
    "4096",
    "32767",
    "65536",
    "1000000",
    "2147483647",
    "4294967296",
    "-2147483649",
    "1e20",
    "3e38",
    "-3e38",
    "1e999",
    "1e-30",
    "nan",
    "inf",
];

/// Changes a few places in the file of `input`, and now and then its settings.
pub fn mutate(input: &mut Vec<u8>, random: &mut Rng) {
    if input.len() <= HEADER {
        return;
    }
    if random.u8(..4) == 0 {
        input[1] = random.u8(..);
    }
    let mut file = input.split_off(HEADER);
    let change = if file.contains(&0) { change_record } else { change_text };
    for _ in 0..1 << random.u8(..3) {
        if !file.is_empty() {
            change(&mut file, random);
        }
    }
    input.append(&mut file);
}

/// Offsets stay true, as nothing moves.
fn change_record(file: &mut Vec<u8>, random: &mut Rng) {
    // Headers decide the most.
    let reach = if random.u8(..4) == 0 { file.len().min(128) } else { file.len() };
    let (at, integer) = (random.usize(..reach), INTEGERS[random.usize(..INTEGERS.len())]);
    let (width, bytes) = match random.u8(..8) {
        0..3 => (4, FLOATS[random.usize(..FLOATS.len())].to_le_bytes()),
        3 | 4 => (4, integer.to_le_bytes()),
        5 => (2, integer.to_le_bytes()),
        6 => (1, [file[at].wrapping_add_signed(random.i8(-4..=4)); 4]),
        _ => (1, [random.u8(..); 4]),
    };
    // Files keep their fields aligned, and messages do not.
    let start = if random.u8(..4) == 0 { at } else { at / width * width };
    let end = file.len().min(start + width);
    file.splice(start..end, bytes[..end - start].iter().copied());
}

fn change_text(file: &mut Vec<u8>, random: &mut Rng) {
    type Test = fn(&[u8]) -> bool;
    let words: Vec<&[u8]> = file.chunk_by(|one, other| in_word(one) == in_word(other)).collect();
    let lines: Vec<&[u8]> = file.lines_with_terminator().collect();
    let any = |pieces: &[&[u8]], random: &mut Rng| pieces[random.usize(..pieces.len())].to_vec();
    let (pieces, new, fits): (_, _, Test) = match random.u8(..8) {
        0..5 => (&words, NUMBERS[random.usize(..NUMBERS.len())].into(), is_number),
        5 => (&words, any(&words, random), |word| in_word(&word[0])),
        6 => (&lines, [any(&lines, random), any(&lines, random)].concat(), |_| true),
        _ => (&lines, Vec::new(), |_| true),
    };
    let places: Vec<usize> = (0..pieces.len()).filter(|&place| fits(pieces[place])).collect();
    if let Some(place) = random.choice(places) {
        *file = [pieces[..place].concat(), new, pieces[place + 1..].concat()].concat();
    }
}

fn in_word(byte: &u8) -> bool {
    byte.is_ascii_alphanumeric() || b"._-+*/".contains(byte)
}

fn is_number(word: &[u8]) -> bool {
    word.to_str().is_ok_and(|word| word.parse::<f64>().is_ok())
}
