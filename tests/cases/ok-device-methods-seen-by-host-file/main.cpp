#include "camera.h"

int main() { return run(4) != 6; }
