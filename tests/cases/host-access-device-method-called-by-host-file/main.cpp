#include "camera.h"

int main() {
  upload(4);
  return project(2) != 8;
}
