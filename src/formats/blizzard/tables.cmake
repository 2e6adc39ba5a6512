file(GLOB blizzard_inputs CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/proto/blizzard/*
     ${PROJECT_SOURCE_DIR}/scripts/blizzard/*.py)
foreach(table IN ITEMS layouts words)
  replaytool_generate(OUTPUT blizzard/${table}.cpp DEPENDS ${blizzard_inputs}
                      COMMAND ${Python3_EXECUTABLE} -B scripts/blizzard/generate_${table}.py proto/blizzard)
endforeach()
