//! What the whole process has in memory, in megabytes.

pub const MEGABYTE: f64 = (1 << 20) as f64;

/// It includes what has been freed and not given back, which depends on the timing of threads.
pub fn resident() -> f64 {
    let status = std::fs::read_to_string("/proc/self/status").unwrap();
    let kilobytes = status.split("RssAnon:").nth(1).unwrap().split_whitespace().next().unwrap();
    kilobytes.parse::<f64>().unwrap() / 1024.0
}

#[expect(unsafe_code, reason = "only glibc knows how much of its heap is in use")]
pub fn heap_in_use() -> f64 {
    // SAFETY: it takes nothing, and only reads.
    let heap = unsafe { libc::mallinfo2() };
    (heap.uordblks + heap.hblkhd) as f64 / MEGABYTE
}
