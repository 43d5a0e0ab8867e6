package measurement

// GeneralPurpose reports whether a platform is a content manager that each town
// sets up for itself, so that no one vendor can mend the sites that run on it.
func GeneralPurpose(platform string) bool {
	switch platform {
	case "WordPress", "Joomla", "Drupal", "Plone", "Liferay", "SharePoint", "Wix", "Blogger",
		"Portal Modelo (Interlegis)", "Portal Padrão (Joomla)", "Portal Padrão (Plone)":
		return true
	}
	return false
}
