# The targets that a project links, whether rasterbob is a subdirectory or is installed.

# A host's glue is compiled with the program, which has that host's headers and settings.
function(rasterbob_add_glue host folder)
  file(GLOB sources "${folder}/${host}/*.c" "${folder}/${host}/*.cpp")
  add_library(rasterbob::${host} INTERFACE IMPORTED GLOBAL)
  target_sources(rasterbob::${host} INTERFACE ${sources})
  target_include_directories(rasterbob::${host} INTERFACE "${folder}/${host}")
  target_link_libraries(rasterbob::${host} INTERFACE ${ARGN})
endfunction()

function(rasterbob_add_library name kind file headers built_by)
  add_library(${name} ${kind} IMPORTED GLOBAL)
  set_target_properties(${name} PROPERTIES IMPORTED_LOCATION "${file}" INTERFACE_INCLUDE_DIRECTORIES "${headers}")
  if(built_by)
    add_dependencies(${name} ${built_by})
  endif()
endfunction()

function(rasterbob_add_targets)
  cmake_parse_arguments(PARSE_ARGV 0 given "" "HEADERS;GLUE;STATIC;SHARED;BUILT_BY" "")

  rasterbob_add_library(rasterbob::rasterbob STATIC "${given_STATIC}" "${given_HEADERS}" "${given_BUILT_BY}")
  # The archive has few members, so a program would otherwise get all of it.
  target_link_options(rasterbob::rasterbob INTERFACE "LINKER:$<IF:$<PLATFORM_ID:Darwin>,-dead_strip,--gc-sections>")
  target_link_libraries(rasterbob::rasterbob INTERFACE "$<$<PLATFORM_ID:Linux>:pthread;dl;m>")
  if(given_SHARED)
    rasterbob_add_library(rasterbob::shared SHARED "${given_SHARED}" "${given_HEADERS}" "${given_BUILT_BY}")
  endif()

  # In firmware this glue calls nothing of the library's, whose memcpy would only replace the C library's.
  rasterbob_add_glue(lvgl "${given_GLUE}" "$<$<NOT:$<PLATFORM_ID:Generic>>:rasterbob::rasterbob>" m)
  rasterbob_add_glue(imgui "${given_GLUE}" rasterbob::rasterbob)
endfunction()
