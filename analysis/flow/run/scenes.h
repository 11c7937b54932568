/* One run: `main`, or some functions that nothing visible calls, one after the other on the same memory. */
#pragma once
#include "analysis/flow/machine/image.h"

typedef enum {
  SCENE_MAIN,           /* with no arguments */
  SCENE_MAIN_ARGUMENTS, /* with any */
  SCENE_FUNCTIONS,
  SCENE_FUNCTION_AGAIN, /* of one class or one unit; those that set things up come first */
  SCENE_DEVICE_CODE,
} SceneKind;

typedef struct {
  SceneKind kind;
  LIST(Linked *) entries;
} Scene;

/* `visited` has the visits of the program's earlier runs. `number` is new for each. */
void run_scene(Image *image, const Scene *scene, uint32_t number, Map *visited, Arena *arena, Run *run);
