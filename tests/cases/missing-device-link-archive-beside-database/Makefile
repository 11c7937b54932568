OBJECTS = main.o step.o

app: main.o libstep.a
	$(CXX) main.o -o $@ -L. -lstep -L$(CUDA)/lib64 -lcudart_static -ldl -lrt -lpthread

%.o: %.cu
	nvcc -dc $< -o $@

%.o: %.cpp
	g++ -I$(CUDA)/include -c $< -o $@

libstep.a: step.o
	$(AR) rcs $@ $^
