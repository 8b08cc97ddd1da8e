//! Variables, commands, aliases, key bindings and the command buffer.
