struct Match {
  union {
    int2 both;
    struct {
      int node, length;
    };
  };
};

int length_of(Match match);
