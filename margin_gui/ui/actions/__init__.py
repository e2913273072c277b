"""Every command, as one table for each menu. Menus, toolbar and shortcuts are built from these."""
