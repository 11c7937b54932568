#pragma once
struct History {
    int *slots;
    int length;
};
void dropOldest(History &h);
