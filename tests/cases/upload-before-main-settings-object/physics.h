#pragma once
bool setGravity(float g);
float speedAfter(float seconds);
