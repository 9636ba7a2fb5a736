# These put text files into a target, behind a function that its sources declare.

function(embed_function target namespace function type body)
  set(source ${CMAKE_CURRENT_BINARY_DIR}/${function}.cpp)
  file(CONFIGURE OUTPUT ${source} @ONLY CONTENT [[
#include <span>
#include <string_view>
#include <utility>
namespace @namespace@ {
using namespace std::string_view_literals;
@type@ @function@() { @body@ }
}
]])
  set_source_files_properties(${source} PROPERTIES COMPILE_OPTIONS -Wno-overlength-strings)
  target_sources(${target} PRIVATE ${source})
endfunction()

function(read_as_literal file result)
  file(READ ${file} text)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
  set(${result} "R\"embedded(${text})embedded\"sv" PARENT_SCOPE)
endfunction()

# The function gives the path and the content of each file in the folder that matches one of the further arguments.
function(embed_folder target namespace function folder)
  list(TRANSFORM ARGN PREPEND ${folder}/ OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE paths RELATIVE ${folder} CONFIGURE_DEPENDS ${patterns})
  set(rows "")
  foreach(path IN LISTS paths)
    read_as_literal(${folder}/${path} literal)
    string(APPEND rows "{\"${path}\", ${literal}},\n")
  endforeach()
  set(row "std::pair<std::string_view, std::string_view>")
  embed_function(${target} ${namespace} ${function} "std::span<const ${row}>"
                 "static constexpr ${row} kFiles[] = {${rows}}; return kFiles;")
endfunction()
