"""What each model says about its own fits. `explain.catalogue` lists them."""
