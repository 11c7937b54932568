/* A Visual Studio project with its property sheets, in its first configuration for x64. */
#pragma once
#include "analysis/project/build/reader.h"

void read_msbuild(BuildReader *reader, Path file);
