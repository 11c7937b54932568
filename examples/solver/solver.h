#pragma once

void configure(int cells, float dt);

// Returns the temperature in the middle of the rod.
float simulate(int cells, int steps);
