# Three of the examples, against the installed libraries: cmake -S . -B build && cmake --build build
cmake_minimum_required(VERSION 3.16)
project(airbend_examples C)

find_package(smoke 1.0 REQUIRED)
add_executable(stir stir.c)
target_link_libraries(stir smoke::smoke)

find_package(gesture 1.0 REQUIRED)
add_executable(spot_from_arrays spot_from_arrays.c)
target_link_libraries(spot_from_arrays gesture::static)

find_package(modal 1.0 REQUIRED)
add_executable(bend bend.c)
target_link_libraries(bend modal::modal)
