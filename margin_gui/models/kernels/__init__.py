"""The parts of the kernel SVM: its methods, and for each kernel its linear algebra and its classifier."""
