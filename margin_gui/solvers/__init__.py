"""The numerical methods that make the models exact and fast. They know arrays, not scenes."""
