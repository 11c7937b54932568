install(TARGETS cudalens RUNTIME DESTINATION bin)
install(TARGETS cudalens-worker RUNTIME DESTINATION lib/cudalens)
install(DIRECTORY include DESTINATION lib/cudalens)
