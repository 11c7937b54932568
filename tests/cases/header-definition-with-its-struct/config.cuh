#pragma once

__constant__ struct Config {
  int n;
  float dt;
} config; // expect: header-definition

int run();
