/* An executable or a shared library, with the units that the build links into it. */
#pragma once
#include "analysis/project/unit.h"

typedef struct {
  const Unit *unit;
  bool is_archived; /* the linker takes it only if it is needed */
  const void
      *device_link; /* equal for those whose device code is linked together; NULL if nothing links it */
} ImagePart;

typedef struct Image {
  const char *name;
  Provenance from; /* its link line */
  bool is_shared;
  bool knows_device_links; /* no gap in our reading can hide one */
  bool is_whole;           /* likewise for any object of the workspace */
  LIST(ImagePart) parts;
  LIST(const struct Image *) libraries; /* the shared ones of the workspace that it loads */
} Image;
typedef LIST(const Image *) Images;
