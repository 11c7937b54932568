/* What the text of the build files says of the units, and of what is linked into what. */
#pragma once
#include "analysis/project/project.h"

typedef LIST(Unit *) NewUnits;

/* With no database: a unit for each way that a source is compiled. Adds the images. Unless some build file
 * `mentions_rdc`, no gap in a command is taken to hide it. */
NewUnits describe_units(Project *project, bool mentions_rdc);
/* Beside one: adds the images, from the build folder's link lines or else from the build files. */
void describe_links(Project *project);
