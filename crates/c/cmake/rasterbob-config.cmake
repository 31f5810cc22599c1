# What find_package(rasterbob) reads, from PREFIX/lib/cmake/rasterbob.
include("${CMAKE_CURRENT_LIST_DIR}/targets.cmake")

function(rasterbob_import prefix)
  file(GLOB shared "${prefix}/lib/librasterbob.so.0")
  rasterbob_add_targets(HEADERS "${prefix}/include" GLUE "${prefix}/share/rasterbob"
                        STATIC "${prefix}/lib/librasterbob.a" SHARED "${shared}")
endfunction()

if(NOT TARGET rasterbob::rasterbob)
  get_filename_component(rasterbob_PREFIX "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)
  rasterbob_import("${rasterbob_PREFIX}")
endif()
