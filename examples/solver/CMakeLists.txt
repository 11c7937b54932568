cmake_minimum_required(VERSION 3.22)
project(solver LANGUAGES CXX CUDA)

add_executable(solver main.cpp params.cu kernels.cu)
set_target_properties(solver PROPERTIES CUDA_SEPARABLE_COMPILATION ON)
