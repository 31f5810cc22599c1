# Finds Rust's name for what the C compiler builds, from the macros that it defines under the project's flags.
function(rasterbob_rust_target result)
  separate_arguments(flags NATIVE_COMMAND "${CMAKE_C_FLAGS}")
  get_directory_property(options COMPILE_OPTIONS)
  list(FILTER options INCLUDE REGEX "^-m")
  if(CMAKE_C_COMPILER_TARGET)
    list(APPEND flags "--target=${CMAKE_C_COMPILER_TARGET}")
  endif()
  file(TOUCH "${CMAKE_CURRENT_BINARY_DIR}/empty.c")
  execute_process(COMMAND "${CMAKE_C_COMPILER}" ${flags} ${options} -dM -E "${CMAKE_CURRENT_BINARY_DIR}/empty.c"
                  OUTPUT_VARIABLE macros ERROR_QUIET)

  set(floats eabi)
  if(macros MATCHES "__ARM_PCS_VFP ")
    set(floats eabihf)
  endif()

  # Each is a macro, and the target that it means.
  if(macros MATCHES "__gnu_linux__ ")
    set(known __aarch64__=aarch64-unknown-linux-gnu __ARM_ARCH_7A__=armv7-unknown-linux-gnu${floats}
              __x86_64__=x86_64-unknown-linux-gnu)
  else()
    set(known __ARM_ARCH_6M__=thumbv6m-none-eabi __ARM_ARCH_7M__=thumbv7m-none-eabi
              __ARM_ARCH_7EM__=thumbv7em-none-${floats} __ARM_ARCH_8M_BASE__=thumbv8m.base-none-eabi
              __ARM_ARCH_8M_MAIN__=thumbv8m.main-none-${floats})
  endif()
  foreach(pair IN LISTS known)
    string(REPLACE "=" ";" pair "${pair}")
    list(POP_FRONT pair macro target)
    if(macros MATCHES "${macro} ")
      set(${result} "${target}" PARENT_SCOPE)
      return()
    endif()
  endforeach()
  message(FATAL_ERROR "rasterbob cannot tell what ${CMAKE_C_COMPILER} builds for. Put -mcpu and -mfloat-abi in "
                      "CMAKE_C_FLAGS, or set RASTERBOB_TARGET to Rust's name for it, such as thumbv7em-none-eabihf.")
endfunction()
