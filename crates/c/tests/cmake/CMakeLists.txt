# A user's project. check.sh copies it out of the checkout, with its sources.
cmake_minimum_required(VERSION 3.21)
project(user LANGUAGES C)

if(CHECKOUT)
  add_subdirectory("${CHECKOUT}" rasterbob)
else()
  find_package(rasterbob 0.1 REQUIRED)
endif()

add_executable(draws firmware/draws.c interface/verbs.c)
target_compile_definitions(draws PRIVATE WITHOUT_EFFECTS)
target_link_libraries(draws PRIVATE rasterbob::rasterbob)

if(CMAKE_CROSSCOMPILING)
  target_sources(draws PRIVATE firmware/cortex-m.c)
  target_link_options(draws PRIVATE -nostartfiles -T "${PROJECT_SOURCE_DIR}/firmware/mps2.ld" -L "${PROJECT_SOURCE_DIR}/firmware")
else()
  target_sources(draws PRIVATE firmware/host.c)
  add_executable(draws_shared firmware/draws.c interface/verbs.c firmware/host.c)
  target_compile_definitions(draws_shared PRIVATE WITHOUT_EFFECTS)
  target_link_libraries(draws_shared PRIVATE rasterbob::shared)

  # LVGL stands here as the Makefile has built it.
  add_library(lvgl STATIC IMPORTED)
  set_target_properties(lvgl PROPERTIES IMPORTED_LOCATION "$ENV{LVGL_LIBRARY}" INTERFACE_INCLUDE_DIRECTORIES "$ENV{LVGL}"
                                        INTERFACE_COMPILE_DEFINITIONS LV_CONF_SKIP)
  add_executable(widgets heap.c)
  target_link_libraries(widgets PRIVATE lvgl rasterbob::lvgl)
endif()
