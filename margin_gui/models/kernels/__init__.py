"""The parts of the kernel SVM: one solver, and for each kernel its linear algebra and its classifier."""
