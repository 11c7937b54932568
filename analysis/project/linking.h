/* From link lines to images. */
#pragma once
#include "analysis/project/build/build.h"
#include "analysis/project/project.h"

/* `objects` gives the Unit for the hash of an object's path, or for the POINTER_KEY of the step that makes
 * it. `doubted` holds the steps whose builds may do more than we could read. */
void add_images(Project *project, Arena *scratch, Steps steps, const Map *objects, const Map *doubted);

/* With no link line for it, a CMake target whose units have -D<target>_EXPORTS is a shared library. */
void add_marked_libraries(Project *project);
