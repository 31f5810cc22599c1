# rasterbob for C and C++. crates/c/install.sh builds it into a folder, which is linked from or installed.
cmake_minimum_required(VERSION 3.21)
project(rasterbob LANGUAGES C)

set(RASTERBOB_TARGET "" CACHE STRING "Rust's name for the target; if empty, it follows the C compiler")
set(RASTERBOB_PROFILE "" CACHE STRING "Cargo's profile; if empty, `release`, or `firmware` with no operating system")
set(RASTERBOB_CARGO_DIR "${PROJECT_BINARY_DIR}/cargo" CACHE PATH "Where cargo builds")
option(RASTERBOB_INSTALL "Install rasterbob with the project" ${PROJECT_IS_TOP_LEVEL})
option(RASTERBOB_SDL_PRELOAD "Build a library to preload for each SDL that pkg-config knows" ${PROJECT_IS_TOP_LEVEL})

find_program(RASTERBOB_CARGO cargo PATHS "$ENV{HOME}/.cargo/bin" NO_CMAKE_FIND_ROOT_PATH REQUIRED)
find_program(RASTERBOB_BASH bash NO_CMAKE_FIND_ROOT_PATH REQUIRED)

set(source "${PROJECT_SOURCE_DIR}/crates/c")
set(staged "${PROJECT_BINARY_DIR}/staged")
include("${source}/cmake/rust-target.cmake")
include("${source}/cmake/targets.cmake")

set(target "${RASTERBOB_TARGET}")
if(NOT target AND CMAKE_CROSSCOMPILING)
  rasterbob_rust_target(target)
endif()

set(environment --unset=DESTDIR --unset=CARGO_BUILD_TARGET "CARGO=${RASTERBOB_CARGO}"
                "CARGO_TARGET_DIR=${RASTERBOB_CARGO_DIR}")
list(APPEND environment "RASTERBOB_SDL_PRELOAD=$<IF:$<BOOL:${RASTERBOB_SDL_PRELOAD}>,ON,OFF>")
if(target)
  message(STATUS "rasterbob is built for ${target}")
  list(APPEND environment "CARGO_BUILD_TARGET=${target}")
endif()

set(shared "")
execute_process(COMMAND "${RASTERBOB_CARGO}" -vV OUTPUT_VARIABLE about_cargo)
if(target MATCHES "-linux-gnu" OR (NOT target AND about_cargo MATCHES "host: [^\n]*-linux-gnu"))
  set(shared "${staged}/lib/librasterbob.so.0")
endif()
if(target AND shared)
  string(MAKE_C_IDENTIFIER "CARGO_TARGET_${target}_LINKER" linker)
  string(TOUPPER "${linker}" linker)
  list(APPEND environment "${linker}=${CMAKE_C_COMPILER}")
endif()

# It runs whenever a program that links the library is built, since cargo knows what is stale.
add_custom_target(rasterbob_build
  COMMAND "${CMAKE_COMMAND}" -E env ${environment} "${RASTERBOB_BASH}" "${source}/install.sh" "${staged}" ${RASTERBOB_PROFILE}
  BYPRODUCTS "${staged}/lib/librasterbob.a" ${shared}
  USES_TERMINAL VERBATIM)

rasterbob_add_targets(HEADERS "${source}/include" GLUE "${source}" STATIC "${staged}/lib/librasterbob.a"
                      SHARED "${shared}" BUILT_BY rasterbob_build)

if(RASTERBOB_INSTALL)
  set_target_properties(rasterbob_build PROPERTIES EXCLUDE_FROM_ALL OFF)
  install(DIRECTORY "${staged}/" DESTINATION . USE_SOURCE_PERMISSIONS)
endif()
