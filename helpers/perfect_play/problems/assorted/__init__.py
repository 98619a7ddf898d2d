"""The problems of lessons 13 to 16, which are solved once each and have no board of their own."""
