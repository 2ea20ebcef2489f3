"""The group, ElGamal, the two proofs, signing and sealing. It knows no Hearts.

protocol/proofs.md states the equations, in the same letters.
"""
