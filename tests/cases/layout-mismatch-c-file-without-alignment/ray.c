#include "ray.h"
void fill_ray(Ray *ray) { ray->depth = 1; }
