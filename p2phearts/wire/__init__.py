"""Everything that is sent, signed or stored, as typed values with one strict msgpack codec."""
