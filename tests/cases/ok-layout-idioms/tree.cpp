namespace { struct Node { double weight; int value; }; }
int other_nodes() { return Node{0, 1}.value; }
