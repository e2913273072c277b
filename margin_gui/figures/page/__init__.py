"""An exported picture: its options, its layout and the frames of a film."""
