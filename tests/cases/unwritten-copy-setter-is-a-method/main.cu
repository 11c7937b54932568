#include "c.cuh"

int main() {
  Sim s;
  s.sync();
  return s.step() != 2;
}
