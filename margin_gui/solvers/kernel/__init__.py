"""The methods behind the kernel SVM."""
