//! Calling a library that is loaded at run time.

/// Declares a struct of C functions, with a `load` that finds them in a shared library.
#[macro_export]
macro_rules! c_functions {
    ($visibility:vis struct $name:ident { $(fn $function:ident($($parameter:ty),*) $(-> $result:ty)?;)* }) => {
        #[allow(non_snake_case, missing_docs, reason = "the names are the library's")]
        #[derive(Debug)]
        $visibility struct $name {
            $($visibility $function: unsafe extern "C" fn($($parameter),*) $(-> $result)?,)*
        }

        impl $name {
            fn load(library: &'static libloading::Library) -> Result<Self, libloading::Error> {
                // SAFETY: the signatures are those of the headers, and the library stays loaded.
                unsafe { Ok(Self { $($function: *library.get(stringify!($function))?,)* }) }
            }
        }
    };
}
