#define USE_DOUBLE
#include "types.h"

int main() {
  Body b = {1, 7};
  return launch(&b) != 7;
}
