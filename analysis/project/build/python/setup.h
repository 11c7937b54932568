/* The extensions that a setup.py would build, for setuptools, PyTorch and pybind11. */
#pragma once
#include "analysis/project/build/reader.h"

void read_setup_script(BuildReader *reader, Path file);
