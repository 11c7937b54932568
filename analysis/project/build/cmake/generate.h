#pragma once
#include "analysis/project/build/cmake/state.h"

void cmake_generate(Cmake *cmake); /* turns the targets into steps */
