# diorama_embed_page(TARGET SOURCE)
#
# Bundles web/ into one HTML file, whose path SOURCE is given as PAGE_FILE. The npm packages go into
# the build folder. Without them the macro is left undefined, and the build says so.
function(diorama_embed_page target source)
  set(web ${PROJECT_SOURCE_DIR}/web)
  set(folder ${PROJECT_BINARY_DIR}/web)
  find_program(NODE node)
  find_program(NPM npm)
  if(NOT NODE OR NOT NPM)
    message(NOTICE "Building without the browser client, since npm was not found")
    return()
  endif()

  foreach(file package.json .npmrc bundle.js)
    configure_file(${web}/${file} ${folder}/${file} COPYONLY)
  endforeach()
  if(${folder}/package.json IS_NEWER_THAN ${folder}/installed)
    execute_process(COMMAND ${NPM} install --omit=dev --fetch-retries=0 WORKING_DIRECTORY ${folder}
      RESULT_VARIABLE failed OUTPUT_QUIET ERROR_VARIABLE complaint)
    if(failed)
      message(NOTICE "Building without the browser client, since npm failed:\n${complaint}")
      return()
    endif()
    file(TOUCH ${folder}/installed)
  endif()

  file(GLOB_RECURSE inputs CONFIGURE_DEPENDS ${web}/src/*)
  add_custom_command(
    OUTPUT ${folder}/page.html
    COMMAND ${NODE} ${folder}/bundle.js ${web}/src ${folder}/page.html
    DEPENDS ${inputs} ${folder}/bundle.js ${folder}/installed
    COMMENT "Bundling the browser client"
    VERBATIM)
  target_sources(${target} PRIVATE ${folder}/page.html)
  set_source_files_properties(${source} PROPERTIES
    COMPILE_DEFINITIONS PAGE_FILE="${folder}/page.html" OBJECT_DEPENDS ${folder}/page.html)
endfunction()
