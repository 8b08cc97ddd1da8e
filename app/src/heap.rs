//! Tunes the C library's heap, which graphics drivers use too.

/// Lets glibc keep freed memory for the next frame. By default it hands the top of a heap back to the kernel at
/// once, and a driver that allocates as it draws then faults the same pages in again every frame: a third of a
/// frame full of particles on Mesa's software driver.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[expect(unsafe_code, reason = "glibc has no other way to set this from inside a program")]
pub fn keep_freed_memory() {
    // SAFETY: `mallopt` takes plain numbers, and `main` calls this before there is a second thread.
    unsafe {
        libc::mallopt(libc::M_TRIM_THRESHOLD, 48 << 20);
        // Setting the first would freeze this at 128 KiB. Larger blocks, as of a map, go back when they are freed.
        libc::mallopt(libc::M_MMAP_THRESHOLD, 1 << 20);
    }
}

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
pub fn keep_freed_memory() {}
