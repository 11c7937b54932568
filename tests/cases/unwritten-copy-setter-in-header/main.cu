#include "c.cuh"

int main() {
  set_gain(2);
  return run() != 2;
}
