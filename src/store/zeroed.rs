//! Large working memory, as an anonymous map where there are maps. Unlike a vector, it returns an error when
//! memory runs out, costs nothing until it is touched, and can use huge pages.

use std::io;
use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};

use bytemuck::Pod;

/// A slice that starts as all zeros.
pub struct Zeroed<T> {
    #[cfg(not(target_family = "wasm"))]
    memory: memmap2::MmapMut,
    #[cfg(target_family = "wasm")]
    memory: Vec<T>,
    items: PhantomData<T>,
}

impl<T: Pod> Zeroed<T> {
    #[cfg(not(target_family = "wasm"))]
    pub fn new(length: usize) -> io::Result<Self> {
        let memory = memmap2::MmapMut::map_anon(length * size_of::<T>())?;
        #[cfg(target_os = "linux")]
        let _ = memory.advise(memmap2::Advice::HugePage);
        Ok(Self { memory, items: PhantomData })
    }

    #[cfg(target_family = "wasm")]
    pub fn new(length: usize) -> io::Result<Self> {
        let mut memory = Vec::new();
        memory.try_reserve_exact(length)?;
        memory.resize(length, T::zeroed());
        Ok(Self { memory, items: PhantomData })
    }
}

impl<T: Pod> Deref for Zeroed<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        bytemuck::cast_slice(&self.memory)
    }
}

impl<T: Pod> DerefMut for Zeroed<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        bytemuck::cast_slice_mut(&mut self.memory)
    }
}
