cmake_minimum_required(VERSION 3.16)
project(game C)

set(WANTED_VERSION "" CACHE STRING "")
set(WANTED_COMPONENTS "" CACHE STRING "")
find_package(Larch ${WANTED_VERSION} REQUIRED ${WANTED_COMPONENTS})

add_executable(cooked_game game.c field.c)
target_compile_definitions(cooked_game PRIVATE COOKED)
target_link_libraries(cooked_game PRIVATE Larch::runtime m)
add_custom_target(cook ALL Larch::command cook "${Larch_TREES_DIR}/monster.json" -o monster.cooked VERBATIM)

if(TARGET Larch::larch)
  add_executable(whole_game game.c field.c)
  target_link_libraries(whole_game PRIVATE Larch::larch m)
endif()
