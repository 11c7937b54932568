cmake_minimum_required(VERSION 3.24)
project(steps CXX CUDA)
add_executable(app main.cu)
set_property(TARGET app PROPERTY CUDA_SEPARABLE_COMPILATION ON)
