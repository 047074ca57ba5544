"""How friends reach the server: its addresses, invitations and tunnels."""
