add_test(NAME blizzard_add_build COMMAND ${Python3_EXECUTABLE} -B ${CMAKE_CURRENT_LIST_DIR}/add_build_test.py)
