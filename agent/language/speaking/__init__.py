"""The sentences that `Speech` puts together into a reply."""
